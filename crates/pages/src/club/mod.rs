//! The pages of clubs and their nights, which only a server has.

mod addresses;
