//! The value of `--memory`.

use bytesize::ByteSize;

/// A bare number is gigabytes. Every unit is binary, as is usual for memory, so `500MB` is 500 MiB.
pub(super) fn size(text: &str) -> Result<ByteSize, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = number.trim();
    let number = number.strip_prefix('+').unwrap_or(number);
    let binary_unit = match unit.trim_end_matches(['i', 'b']) {
        "" if unit == "b" => "b",
        "" => "gib",
        prefix => &format!("{prefix}ib"),
    };
    match format!("{number} {binary_unit}").parse() {
        Ok(ByteSize(0)) | Err(_) => {
            Err("expected gigabytes, such as 4 or 0.5, or a size such as 500MB")
        }
        Ok(size) => Ok(size),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_binary_and_a_bare_number_is_gigabytes() {
        for (spellings, bytes) in [
            (
                &["4", "4.", " +4 ", "4g", "4GB", "4 GiB", "4Gi"][..],
                4 << 30,
            ),
            (&["0.5", ".5", "512M", "512mb", "512 MiB"], 512 << 20),
            (&["1.5k", "1.5KB", "1536B", "1536.9 b"], 1536),
            (&["2TB"], 2 << 40),
        ] {
            for text in spellings {
                assert_eq!(size(text), Ok(ByteSize(bytes)), "{text}");
            }
        }
    }

    #[test]
    fn what_is_no_size_or_less_than_a_byte_is_refused() {
        for text in [
            "", "GB", "0", "0.5B", "-1", "++4", "1e3", "inf", "4 cats", "1,5",
        ] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
