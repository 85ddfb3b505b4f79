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

#[test]
fn nginx_listens_on_both_kinds_of_address() {
    let listens = include_str!("../packaging/nginx.conf")
        .lines()
        .filter_map(|line| line.trim().strip_prefix("listen "));
    assert_eq!(listens.collect::<Vec<_>>(), ["80;", "[::]:80;", "443 ssl;", "[::]:443 ssl;"]);
}

/// The package's scripts, on a pretended system whose service is two files.
#[cfg(unix)]
#[test]
fn installing_the_package_again_leaves_the_service_as_it_was() {
    const SYSTEM: &str = r#"
        systemctl() {
            case "$*" in
                *is-active*) [ -e running ] ;;
                start*) touch running ;;
                stop*) rm running ;;
                daemon-reload) ;;
                *) touch unexpected ;;
            esac
        }
        mkdir -p run/systemd/system
    "#;
    let wanted = "etc/systemd/system/multi-user.target.wants/whist.service";
    for (enabled, running) in [(true, true), (true, false), (false, true), (false, false)] {
        let root = TempDir::new().unwrap();
        fs::create_dir_all(root.path().join(wanted).parent().unwrap()).unwrap();
        for (file, _) in [(wanted, enabled), ("running", running)].iter().filter(|(_, is_there)| *is_there) {
            fs::write(root.path().join(file), "").unwrap();
        }
        let run = |name: &str, action: &str| {
            let script =
                fs::read_to_string(format!("{}/packaging/debian/{name}", env!("CARGO_MANIFEST_DIR")))
                    .unwrap();
            let script = script
                .replace(" /", " ./")
                .replace("systemd-sysusers", ":")
                .replace("deb-systemd-invoke", ":");
            let mut shell = Command::new("sh");
            assert!(
                shell
                    .args(["-c", &(SYSTEM.to_owned() + &script), name, action])
                    .current_dir(&root)
                    .status()
                    .unwrap()
                    .success()
            );
            [wanted, "running", "unexpected"].map(|file| root.path().join(file).exists())
        };
        run("prerm", "remove");
        assert_eq!(run("postrm", "remove"), [enabled, false, false]);
        assert_eq!(run("postinst", "configure"), [enabled, running, false]);
        run("prerm", "remove");
        run("postrm", "purge");
        assert_eq!(run("postinst", "configure"), [false; 3]);
    }
}
