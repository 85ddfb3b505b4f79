//! Tables, pages and sockets.
