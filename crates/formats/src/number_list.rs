//! Reads the long lists of numbers that hold a map's cells.

/// Reads whole numbers with a comma, and perhaps a line end, between them. `None` for any other spelling, which a
/// slower reader then has to judge.
pub(crate) fn plain_numbers<T>(text: &[u8], fitted: impl Fn(u32) -> Option<T>) -> Option<Vec<T>> {
    let (mut numbers, mut number) = (Vec::with_capacity(text.len() / 2 + 1), None::<u32>);
    for &byte in text {
        match byte {
            b'0'..=b'9' => {
                number = Some(number.unwrap_or(0).checked_mul(10)?.checked_add((byte - b'0').into())?)
            }
            b',' => numbers.push(fitted(number.take()?)?),
            b'\n' | b'\r' if number.is_none() => {}
            _ => return None,
        }
    }
    numbers.push(fitted(number?)?);
    Some(numbers)
}
