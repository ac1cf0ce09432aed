//! The app's module is shipped as lzip (LZMA with a checksum), which browsers cannot unpack by themselves.
#![cfg(target_arch = "wasm32")]

use lzma_rust2::LzipReader;
use std::io::Read;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut module = Vec::new();
    LzipReader::new(packed)
        .read_to_end(&mut module)
        .map_err(|cause| JsError::new(&format!("the app's code arrived damaged: {cause}")))?;
    Ok(module)
}
