//! What this processor can do, found out at run time so that one build runs everywhere.

/// Whether it has all the features that the fast search is compiled with.
pub fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}
