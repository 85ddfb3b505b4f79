//! Tables, pages and sockets.

pub mod protocol;
