//! Accounts, move logs, ratings and statistics.
