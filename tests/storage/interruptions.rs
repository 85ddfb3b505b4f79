//! `backup`, `restore` and `move-database`, stopped half-way.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use whist_store::{Store, testing::TestDatabase};

use crate::{
    common::{whist, whist_under},
    outcome, signal, words,
};

async fn with_steps(count: u32) -> TestDatabase {
    let database = TestDatabase::sqlite();
    Store::open(database.url()).await.unwrap().close().await;
    let steps = format!(
        "INSERT INTO steps WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < {count})
        SELECT 1, n, 0, hex(zeroblob(100)) FROM counter"
    );
    database.execute(&steps).await;
    database
}

/// Each command's arguments for copying `source` to `new.db` in `folder`.
fn copies(source: &TestDatabase, folder: &Path) -> [Vec<String>; 3] {
    let (from, file) = (source.url(), folder.join("new.db").display().to_string());
    let to = format!("sqlite://{file}");
    [
        words(&["backup", &file, "--database", from]),
        words(&["restore", from.trim_start_matches("sqlite://"), "--database", &to]),
        words(&["move-database", "--database", from, "--to", &to]),
    ]
}

fn files(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// A write past the limit kills the program, or fails if it ignores that signal.
fn with_little_room(trap: &str) -> Command {
    whist_under(&words(&["bash", "-c", &format!("{trap}; ulimit -c 0 -f 500; exec \"$@\""), "-"]))
}

#[tokio::test]
async fn a_full_disk_leaves_nothing_and_the_next_run_clears_what_a_kill_left() {
    let (source, folder) = (with_steps(5000).await, tempfile::tempdir().unwrap());
    let folder = folder.path();
    for args in copies(&source, folder) {
        let error = outcome(with_little_room("trap '' XFSZ").args(&args)).unwrap_err();
        assert!(error.contains("cannot write"), "{error}");
        assert_eq!(files(folder), [""; 0]);

        outcome(with_little_room("true").args(&args)).unwrap_err();
        assert!(matches!(&files(folder)[..], [remains] if remains.ends_with(".partial")));
        outcome(whist().args(&args)).unwrap();
        assert_eq!(files(folder), ["new.db"]);
        fs::remove_file(folder.join("new.db")).unwrap();
    }
}

#[tokio::test]
async fn a_signal_leaves_nothing_and_other_peoples_files_are_left_alone() {
    let (source, small) = (with_steps(200_000).await, with_steps(1).await);
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let notes = folder.join("whist-notes.partial");
    fs::create_dir(&notes).unwrap();
    fs::write(notes.join("lock"), "mine").unwrap();
    for (args, name) in copies(&source, folder).into_iter().zip(["INT", "TERM", "INT"]) {
        let mut copy = whist().args(args).stderr(Stdio::piped()).spawn().unwrap();
        let has_begun =
            |file: &String| fs::metadata(folder.join(file).join("whist.db")).is_ok_and(|it| it.len() > 0);
        while !files(folder).iter().any(has_begun) {
            assert_eq!(copy.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(1));
        }
        signal("STOP", copy.id());
        let other = folder.join("other.db");
        let other_run = outcome(whist().arg("backup").arg(&other).args(["--database", small.url()]));
        let was_left_alone = files(folder).iter().any(has_begun);
        signal(name, copy.id());
        signal("CONT", copy.id());
        let output = copy.wait_with_output().unwrap();

        other_run.unwrap();
        fs::remove_file(other).unwrap();
        assert!(was_left_alone);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("interrupted"));
        assert_eq!(files(folder), ["whist-notes.partial"]);
    }
}
