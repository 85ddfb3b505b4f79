//! Tricks that can be counted without a search.

pub mod high;
pub mod low;
