//! The functions that the worker provides. None keeps an address after it returns.
#![allow(unsafe_code)]

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Since any fixed moment.
    pub(crate) safe fn milliseconds() -> f64;
    pub(crate) safe fn out_of_memory();
    fn copy_request(route: *mut u8, body: *mut u8);
    fn line(text: *const u8, length: usize);
    fn end(head: *const u8, head_length: usize, body: *const u8, body_length: usize);
}

pub(crate) fn request(route_length: usize, body_length: usize) -> (String, Vec<u8>) {
    let (mut route, mut body) = (vec![0; route_length], vec![0; body_length]);
    // SAFETY: the host writes as many bytes as it said that it has.
    unsafe { copy_request(route.as_mut_ptr(), body.as_mut_ptr()) };
    (String::from_utf8_lossy(&route).into_owned(), body)
}

/// A line of JSON that comes before the answer.
pub(crate) fn send_line(text: &[u8]) {
    // SAFETY: the host only copies the slice.
    unsafe { line(text.as_ptr(), text.len()) }
}

/// The head is JSON, and says what the body is, or why there is none.
pub(crate) fn send_end(head: &str, body: &[u8]) {
    // SAFETY: the host only copies the slices.
    unsafe { end(head.as_ptr(), head.len(), body.as_ptr(), body.len()) }
}
