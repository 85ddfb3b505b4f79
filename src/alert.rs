//! Errors in a window, for a game that was started from a menu and so has no terminal.

const TITLE: &str = "Whist";

#[cfg(windows)]
pub fn show(message: &str) {
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

    let [message, title] = [message, TITLE].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both texts end in a zero and outlive the call, and a box may have no owner.
    unsafe {
        MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND);
    }
}

/// Desktops share no program for this, so the first one that is installed is used.
#[cfg(not(windows))]
pub fn show(message: &str) {
    let programs: [(&str, &[&str]); 4] = [
        ("zenity", &["--error", "--no-markup", "--title", TITLE, "--text"]),
        ("kdialog", &["--title", TITLE, "--error"]),
        ("notify-send", &["--urgency=critical", "--icon=whist", TITLE]),
        ("xmessage", &["-center", "-title", TITLE]),
    ];
    for (program, flags) in programs {
        if std::process::Command::new(program).args(flags).arg(message).status().is_ok() {
            return;
        }
    }
}
