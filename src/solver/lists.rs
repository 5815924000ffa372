//! Many short lists in one array.

/// A list for each key from 0.
pub(super) struct Lists<T> {
    /// Where each list starts in `items`, and where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }

    /// Sorts items into `keys` lists, keeping their order.
    pub fn grouping(keys: usize, pairs: &[(u32, T)]) -> Self {
        let mut starts = vec![0; keys + 1];
        for &(key, _) in pairs {
            starts[key as usize] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for &(key, item) in pairs.iter().rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Self { starts, items }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items in all lists.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    /// Adds the list for the next key.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn get(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|key| self.get(key))
    }

    pub fn retain(&mut self, is_kept: impl Fn(T) -> bool) {
        let mut kept = Self::new();
        for list in self.iter() {
            kept.push(list.iter().copied().filter(|&item| is_kept(item)));
        }
        *self = kept;
    }
}
