//! Git LFS pointers. A repository's zip or clone often has these few lines in the place of its pictures.

use crate::Diagnostic;
use crate::diagnostic::{counted, name_list};
use crate::paths;
use crate::reading::{Unpacked, common_folder};

const START: &[u8] = b"version https://git-lfs.github.com/spec/";
const ADVICE: &str = "Clone the repository with Git LFS installed, or run “git lfs pull” in it.";

/// Takes the pointers out of a drop, so that the files they stand for count as missing.
pub(super) fn leave_out(unpacked: &mut Unpacked) -> Option<Diagnostic> {
    let pointers: Vec<_> = unpacked.files.extract_if(.., |file| file.bytes.starts_with(START)).collect();
    let paths = || pointers.iter().map(|file| file.path.as_str());
    Some(match &pointers[..] {
        [] => return None,
        [only] => {
            Diagnostic::error(&only.path, format!("it is only a Git LFS pointer to the real file. {ADVICE}"))
        }
        _ => {
            let (count, names) = (counted(pointers.len(), "file"), name_list(paths().map(paths::file_name)));
            let cause = format!("{count} are only Git LFS pointers to the real ones: {names}. {ADVICE}");
            Diagnostic::error(common_folder(paths()), cause)
        }
    })
}
