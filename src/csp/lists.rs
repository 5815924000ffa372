//! Many short lists in one array.

/// A list for each key from 0.
#[derive(Clone)]
pub(crate) struct Lists<T> {
    /// Where each list starts in `items`, and where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }

    /// Sorts items into `keys` lists, keeping their order.
    pub fn grouping(keys: usize, pairs: &[(u32, T)]) -> Self
    where
        T: Copy,
    {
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

    /// All lists, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Adds the list for the next key.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// How many items the lists before that of `key` have.
    pub fn start(&self, key: usize) -> usize {
        self.starts[key] as usize
    }

    pub fn get(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    /// A key past the last has an empty list.
    #[inline]
    pub fn get_or_empty(&self, key: usize) -> &[T] {
        match self.starts.get(key..).unwrap_or_default() {
            &[start, end, ..] => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Keeps the first `keys` lists.
    pub fn truncate(&mut self, keys: usize) {
        self.items.truncate(self.start(keys));
        self.starts.truncate(keys + 1);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|key| self.get(key))
    }

    /// The lists of these `keys`.
    pub fn only(&self, keys: impl Iterator<Item = usize>) -> Self
    where
        T: Copy,
    {
        let mut kept = Self::new();
        keys.for_each(|key| kept.push(self.get(key).iter().copied()));
        kept
    }

    pub fn retain(&mut self, is_kept: impl Fn(T) -> bool)
    where
        T: Copy,
    {
        let mut kept = Self::new();
        for list in self.iter() {
            kept.push(list.iter().copied().filter(|&item| is_kept(item)));
        }
        *self = kept;
    }
}

impl Lists<u32> {
    /// For each of so many `keys`, those of the lists that have it, in order.
    pub fn transposed(&self, keys: usize) -> Self {
        let mut pairs = Vec::with_capacity(self.total());
        for (list, own) in self.iter().zip(0..) {
            pairs.extend(list.iter().map(|&key| (key, own)));
        }
        Self::grouping(keys, &pairs)
    }
}
