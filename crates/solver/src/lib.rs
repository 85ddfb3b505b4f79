//! Exact play with all cards seen.
