//! A database URL's parameters, where sqlx alone would read them otherwise than PostgreSQL's own tools do.

use sqlx::{
    ConnectOptions,
    any::AnyConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};

use crate::address::Address;

/// What sqlx reads, under libpq's names.
const KNOWN: [&str; 12] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];
const ROOTS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
const ALSO_KNOWN: [&str; 4] = ["ssl-mode", "ssl-cert", "ssl-key", "statement-cache-capacity"];

/// Who must have signed the server's certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// No certificate is checked.
    Anyone,
    SystemRoots,
    NamedRoots,
}

impl Trust {
    pub fn of(url: &str) -> Trust {
        let Some(options) = postgres_options(url) else { return Trust::Anyone };
        match ssl_mode(&options) {
            Some(PgSslMode::VerifyCa | PgSslMode::VerifyFull) if names_roots(&options) => Trust::NamedRoots,
            Some(PgSslMode::VerifyCa | PgSslMode::VerifyFull) => Trust::SystemRoots,
            _ => Trust::Anyone,
        }
    }
}

/// What the operator should hear about a URL that may work, but not as it was meant to.
pub fn warnings(url: &str) -> Vec<String> {
    if url
        .strip_prefix("sqlite://")
        .and_then(|path| path.split_once('?'))
        .is_some_and(|(_, rest)| rest.contains('='))
    {
        return vec![
            "sqlite:// takes no parameters, so the ? and all after it are part of the file's name".into(),
        ];
    }
    let Some(options) = postgres_options(url) else { return Vec::new() };
    let (mut warnings, mut after_password) = (Vec::new(), false);
    for (key, _) in options.database_url.query_pairs() {
        let is_option = key.starts_with("options[") && key.ends_with(']');
        if is_option || [&KNOWN[..], &ROOTS, &ALSO_KNOWN].concat().contains(&&*key) {
            after_password = key == "password";
            continue;
        }
        // It may be the rest of a password that holds an &.
        let name = if after_password { "after the password".into() } else { format!("{key:?}") };
        let known = KNOWN.join(", ");
        warnings.push(format!(
            "the database URL's parameter {name} is unknown, and is ignored. The known ones are {known}"
        ));
    }
    if names_roots(&options) && Trust::of(url) == Trust::Anyone {
        warnings.push(
            "sslrootcert is given, but the database's certificate is not checked: add sslmode=verify-full"
                .into(),
        );
    }
    warnings
}

/// In libpq, `require` with a root certificate means `verify-ca`, and `sslrootcert=system` means `verify-full`.
pub(crate) fn verify_as_libpq_does(options: &mut AnyConnectOptions) {
    let pairs: Vec<(String, String)> = options.database_url.query_pairs().into_owned().collect();
    let is_system = |(key, value): &(String, String)| key == "sslrootcert" && value == "system";
    if pairs.iter().any(is_system) {
        let others = pairs.iter().filter(|pair| !is_system(pair));
        options
            .database_url
            .query_pairs_mut()
            .clear()
            .extend_pairs(others)
            .append_pair("sslmode", "verify-full");
    } else if names_roots(options) && matches!(ssl_mode(options), Some(PgSslMode::Require)) {
        options.database_url.query_pairs_mut().append_pair("sslmode", "verify-ca");
    }
}

fn postgres_options(url: &str) -> Option<AnyConnectOptions> {
    Address::parse(url).ok().filter(|address| address.file.is_none()).map(|address| address.options)
}

/// From the URL, or else from `PGSSLMODE`.
fn ssl_mode(options: &AnyConnectOptions) -> Option<PgSslMode> {
    PgConnectOptions::from_url(&options.database_url).ok().map(|options| options.get_ssl_mode())
}

fn names_roots(options: &AnyConnectOptions) -> bool {
    options.database_url.query_pairs().any(|(key, _)| ROOTS.contains(&&*key))
        || std::env::var_os("PGSSLROOTCERT").is_some_and(|file| !file.is_empty())
}
