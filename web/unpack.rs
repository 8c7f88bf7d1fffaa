//! The small program that unpacks the player in an exported page. A browser can undo only gzip by
//! itself, which leaves a page a third larger than LZMA does.

#[cfg(target_arch = "wasm32")]
fn main() {
    use std::io::Read;

    #[allow(unsafe_code, reason = "only an extern block can call the page's script")]
    unsafe extern "C" {
        safe fn packed_length() -> usize;
        safe fn write_packed(start: *mut u8);
        safe fn read_unpacked(start: *const u8, length: usize);
    }

    let mut packed = vec![0; packed_length()];
    let mut unpacked = Vec::new();
    write_packed(packed.as_mut_ptr());
    if lzma_rust2::LzipReader::new(&packed[..]).read_to_end(&mut unpacked).is_ok() {
        read_unpacked(unpacked.as_ptr(), unpacked.len());
    }
}

/// Only `--all-features` builds it for anything else.
#[cfg(not(target_arch = "wasm32"))]
fn main() {}
