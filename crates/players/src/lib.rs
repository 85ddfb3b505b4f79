//! Computer players, the arena and the review.
