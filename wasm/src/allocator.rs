//! Tells the host when the browser refuses memory. The trap that follows looks like any other.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use crate::host;

struct Telling;

#[global_allocator]
static ALLOCATOR: Telling = Telling;

fn told(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        host::out_of_memory();
    }
    block
}

// SAFETY: every call goes to `System` unchanged, and so does its result.
unsafe impl GlobalAlloc for Telling {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        told(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        told(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }
}
