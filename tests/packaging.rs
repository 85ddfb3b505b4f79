//! What the packages rely on in the program. `packaging/check` tries the packages themselves.

use std::{fs, process::Command};

use tempfile::TempDir;

fn whist() -> Command {
    Command::new(env!("CARGO_BIN_EXE_whist"))
}

#[cfg(unix)]
#[test]
fn a_failed_start_from_the_menu_is_shown_in_a_window() {
    let folder = TempDir::new().unwrap();
    // Only the third choice is installed here, and it prints what it is asked to show.
    std::os::unix::fs::symlink("/bin/echo", folder.path().join("notify-send")).unwrap();
    let shown = |flags: &str| {
        let mut command = whist();
        command.args(flags.split_whitespace()).args(["--listen", "0.0.0.0:0"]).env("PATH", folder.path());
        let output = command.output().unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    let entry = include_str!("../packaging/linux/whist.desktop");
    let menu_flags = entry.lines().find_map(|line| line.strip_prefix("Exec=whist ")).unwrap();
    assert!(shown(menu_flags).contains("Whist could not start: the private game listens only on loopback"));
    assert_eq!(shown(""), "");
    assert!(include_str!("../packaging/windows/whist.nsi").contains(menu_flags));
}

#[test]
fn the_manual_and_completions_have_the_public_commands_alone() {
    let share = TempDir::new().unwrap();
    assert!(whist().arg("manual").arg(share.path()).status().unwrap().success());
    let read = |file| fs::read_to_string(share.path().join(file)).unwrap();
    assert!(read("man/man1/whist-serve.1").contains("WHIST_TRUSTED_PROXY"));
    for file in [
        "man/man1/whist.1",
        "bash-completion/completions/whist",
        "fish/vendor_completions.d/whist.fish",
        "zsh/site-functions/_whist",
    ] {
        let text = read(file);
        assert!(text.contains("serve") && text.contains("alerts") && !text.contains("manual"), "{file}");
    }
}

#[test]
fn the_docs_name_every_variable() {
    for (args, page) in [
        (&["--help"][..], include_str!("../docs/install.md")),
        (&["serve", "--help"], include_str!("../docs/server.md")),
    ] {
        let help = String::from_utf8(whist().args(args).output().unwrap().stdout).unwrap();
        let words = help.split(|letter: char| !letter.is_ascii_uppercase() && letter != '_');
        let variables: Vec<_> = words.filter(|word| word.starts_with("WHIST_")).collect();
        assert!(!variables.is_empty());
        for variable in variables {
            assert!(page.contains(&format!("`{variable}`")), "{variable} is not documented");
        }
    }
}
