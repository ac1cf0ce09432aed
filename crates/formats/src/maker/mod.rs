pub(crate) const EXTENSIONS: &[&str] = &[];
pub(crate) fn read(_reading: &mut crate::opening::Reading) {}
