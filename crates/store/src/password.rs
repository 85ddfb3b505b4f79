//! Passwords, hashed with argon2id.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

pub const SHORTEST: usize = 8;
pub const LONGEST: usize = 256;

/// Each hash takes 19 MiB and a core.
static HASHING: Semaphore = Semaphore::const_new(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasswordError {
    #[error("A password needs at least {SHORTEST} characters.")]
    TooShort,
    #[error("A password can have at most {LONGEST} characters.")]
    TooLong,
}

/// Checks a new password's length, and returns the hash to store.
pub async fn hash(password: &str) -> Result<String, PasswordError> {
    let password = normalise(password)?;
    let hash = move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string());
    Ok(off_the_async_threads(hash).await.expect("the system gives a salt"))
}

pub async fn verify(password: &str, hash: &str) -> bool {
    let (Ok(password), Ok(hash)) = (normalise(password), PasswordHash::new(hash)) else { return false };
    off_the_async_threads(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()).await
}

/// A password of 70 random bits that is easy to read out and to type on a phone.
pub fn generate() -> String {
    const SIGNS: &[u8] = b"abcdefghjkmnpqrstuvwxyz";
    let sign = |_| char::from(SIGNS[rand::random_range(0..SIGNS.len())]);
    [(); 4].map(|()| (0..4).map(sign).collect::<String>()).join("-")
}

/// Keyboards differ in how they spell an accented letter.
fn normalise(password: &str) -> Result<String, PasswordError> {
    let password: String = password.nfc().take(LONGEST + 1).collect();
    match password.chars().count() {
        ..SHORTEST => Err(PasswordError::TooShort),
        SHORTEST..=LONGEST => Ok(password),
        _ => Err(PasswordError::TooLong),
    }
}

async fn off_the_async_threads<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let permit = HASHING.acquire().await.expect("never closed");
    // The thread holds the permit, since it runs on even if the caller gives up.
    let work = move || {
        let _permit = permit;
        work()
    };
    tokio::task::spawn_blocking(work).await.expect("hashing does not panic")
}
