//! A URL's parameters, and TLS against a real server.

use std::{
    fs,
    os::unix::fs::{MetadataExt, chown},
    process::Command,
};

use whist_store::{Store, url::warnings};

use crate::{
    cluster::Cluster,
    common::{free_port, whist},
    outcome,
};

#[test]
fn every_command_warns_of_an_unknown_parameter() {
    let folder = tempfile::tempdir().unwrap();
    // Each fails soon after the warning, since nothing listens there.
    let url = format!("postgres://ann:hunter2@127.0.0.1:{}/whist?ssl_mode=verify-full", free_port());
    for args in [
        &["--no-open", "--listen", "127.0.0.1:0", "--database", &url][..],
        &["serve", "--listen", "127.0.0.1:0", "--database", &url],
        &["serve", "--listen", "127.0.0.1:0", "--log", "error", "--database", &url],
        &["admin", "sign-up", "--database", &url],
        &["backup", "new.db", "--database", &url],
        &["restore", "old.db", "--database", &url],
        &["move-database", "--database", &url, "--to", "sqlite://new.db"],
        &["move-database", "--database", "sqlite://old.db", "--to", &url],
    ] {
        let said =
            outcome(whist().args(args).current_dir(&folder).env("XDG_DATA_HOME", folder.path())).unwrap_err();
        assert_eq!(said.matches("parameter \"ssl_mode\" is unknown").count(), 1, "{args:?}: {said}");
        assert!(!said.contains("hunter2"));
    }
}

#[test]
fn only_what_is_ignored_is_warned_of() {
    let about = |parameters: &str| warnings(&format!("postgres://db.example/whist?{parameters}")).join("\n");
    assert_eq!(
        about("sslmode=verify-full&ssl-ca=ca.pem&application_name=whist&options[search_path]=whist"),
        ""
    );
    assert!(about("sslmode=prefer&sslrootcert=ca.pem").contains("certificate is not checked"));
    assert!(about("connect_timeout=5&SSLMODE=require").contains("\"SSLMODE\" is unknown"));
    let cut_short = about("password=hun&ter&2000");
    assert!(
        cut_short.contains("after the password")
            && !cut_short.contains("\"ter")
            && !cut_short.contains("2000")
    );
    assert!(warnings("sqlite://whist.db?mode=rwc")[0].contains("part of the file's name"));
    assert!(warnings("sqlite://what?.db").is_empty());
}

#[tokio::test]
async fn certificates_are_checked_as_libpq_checks_them() {
    let Some(cluster) = Cluster::start().await else { return };
    Store::open(&cluster.url()).await.unwrap().close().await;
    let data = cluster.data();
    let certify = |name: &str, more: &str| {
        let args = format!(
            "req -x509 -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
             -keyout {name}.key -out {name}.crt {more}"
        );
        outcome(Command::new("openssl").args(args.split_whitespace()).current_dir(&data)).unwrap();
        chown(data.join(format!("{name}.key")), Some(fs::metadata(&data).unwrap().uid()), None).unwrap();
    };
    let sign_up = |host: &str, parameters: &str, environment: &[(&str, &str)]| {
        let url = format!("postgres://whist@{host}:{}/whist?{parameters}", cluster.port);
        let mut command = whist();
        command.args(["admin", "sign-up", "--database", &url]).envs(environment.iter().copied());
        outcome(command.current_dir(&data))
    };
    assert!(sign_up("localhost", "sslmode=require", &[]).unwrap_err().contains("does not support TLS"));

    certify("ours", "");
    certify("theirs", "");
    let leaf = "-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";
    certify("server", &format!("-CA ours.crt -CAkey ours.key {leaf}"));
    cluster.execute("ALTER SYSTEM SET ssl = on").await;
    cluster.restart();
    let (none, system) = (&[][..], &[("SSL_CERT_FILE", "ours.crt")][..]);
    for (host, parameters, environment, connects) in [
        ("127.0.0.1", "sslmode=require", none, true),
        ("127.0.0.1", "sslmode=require&sslrootcert=ours.crt", none, true),
        ("localhost", "sslmode=require&sslrootcert=theirs.crt", none, false),
        ("localhost", "sslmode=require", &[("PGSSLROOTCERT", "theirs.crt")], false),
        ("localhost", "sslrootcert=theirs.crt", &[("PGSSLMODE", "require")], false),
        ("localhost", "sslmode=verify-full&sslrootcert=ours.crt", none, true),
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=ours.crt", none, false),
        ("localhost", "sslmode=verify-full", none, false),
        // With our root among the system's: it counts only where no other is named.
        ("localhost", "sslmode=verify-full", system, true),
        ("localhost", "sslrootcert=system", system, true),
        ("127.0.0.1", "sslrootcert=system", system, false),
        ("localhost", "sslmode=require&sslrootcert=theirs.crt", system, false),
        ("localhost", "sslmode=verify-full&sslrootcert=theirs.crt", system, false),
    ] {
        let said = sign_up(host, parameters, environment);
        let as_expected =
            said.as_ref().map_or_else(|error| !connects && error.contains("certificate"), |_| connects);
        assert!(as_expected, "{host} {parameters} {environment:?}: {said:?}");
    }

    // What the manual says of self-signed certificates, and of a name that is only the subject's.
    let own = "sslmode=verify-full&sslrootcert=server.crt";
    for (name, more, parameters, connects) in [
        ("server", leaf, own, true),
        ("server", "-addext subjectAltName=DNS:localhost", own, false),
        (
            "localhost",
            "-addext basicConstraints=CA:FALSE",
            "sslmode=verify-full&sslrootcert=localhost.crt",
            false,
        ),
    ] {
        certify(name, more);
        cluster.execute(&format!("ALTER SYSTEM SET ssl_cert_file = '{name}.crt'")).await;
        cluster.execute(&format!("ALTER SYSTEM SET ssl_key_file = '{name}.key'")).await;
        cluster.restart();
        let said = sign_up("localhost", parameters, none);
        let as_expected =
            said.as_ref().map_or_else(|error| !connects && error.contains("certificate"), |_| connects);
        assert!(as_expected, "{more}: {said:?}");
    }
}
