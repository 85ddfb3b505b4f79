//! These run on PostgreSQL where `WHIST_TEST_POSTGRES` holds a server's URL, and otherwise on SQLite.

mod backups;
mod clean_up;
mod clubs;
mod fixture;
mod learning;
mod listings;
mod log;
mod migration;
mod opening;
mod people;
mod ratings;
mod statistics;
