//! The kinds of play that the search is compiled for. Constants, since an enum cannot be a const parameter.

pub const NO_TRUMPS: usize = 0;
pub const TRUMPS: usize = 1;
/// With or without trumps.
pub const LOW: usize = 2;
