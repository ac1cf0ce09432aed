//! `Game.ini` and `RPG_RT.ini`, which are in the code page of their author's Windows.

use crate::reading::Reading;
use retile_model::Blob;

/// Claims the file of this name in a folder. Empty if there is none.
pub(super) fn take(reading: &mut Reading, folder: &str, name: &str) -> Blob {
    let index = reading.beside(name, &format!("{folder}/{name}")).inspect(|&index| reading.take(index));
    index.map(|index| reading.files[index].bytes.clone()).unwrap_or_default()
}

pub(super) fn value<'a>(file: &'a [u8], key: &str) -> Option<&'a [u8]> {
    file.split(|byte| b"\r\n".contains(byte)).find_map(|line| {
        let (name, value) = line.split_at(memchr::memchr(b'=', line)?);
        name.trim_ascii().eq_ignore_ascii_case(key.as_bytes()).then(|| value[1..].trim_ascii())
    })
}
