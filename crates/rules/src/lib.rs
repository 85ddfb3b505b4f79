//! The rules of Whist.
