//! Text files as people really save them.

// Unlike encoding_rs, it brings no tables for East Asia, which would be a tenth of the offline app.
use yore::code_pages::CP1252;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Latin-1. Every line
/// ending becomes `\n`, and marks left inside by joining files are dropped.
pub fn decode(bytes: &[u8]) -> String {
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit)).collect();
        String::from_utf16_lossy(&units).into()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf_16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf_16(u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => String::from_utf8_lossy(bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes), Into::into),
    };
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

#[test]
fn each_encoding_gives_the_same_text() {
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut files = vec![b"\xc5se\x92s\r".to_vec()];
    for text in ["Åse’s\r\n", "\u{feff}Åse’s\n"] {
        files.extend([text.into(), utf_16(text, u16::to_le_bytes), utf_16(text, u16::to_be_bytes)]);
    }
    for file in files {
        assert_eq!(decode(&file), "Åse’s\n", "{file:?}");
    }
}
