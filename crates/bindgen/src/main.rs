//! Binds the compiled game to JavaScript, and packs it.
//!
//! `wasm-bindgen` is used as a library, so that `Cargo.lock` keeps the tool at the version of the crate.

use std::{fs, path::Path};

use anyhow::{Result, bail};
use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: whist-bindgen MODULE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("whist").web(true)?;
    bindgen.remove_name_section(true).generate(folder)?;

    // Many hosts do not compress WebAssembly, and none does it as well as this.
    let (folder, mut compressor) = (Path::new(folder), Compressor::new(CompressionLvl::best()));
    let bound = fs::read(folder.join("whist_bg.wasm"))?;
    let mut packed = vec![0; compressor.zlib_compress_bound(bound.len())];
    let length = compressor.zlib_compress(&bound, &mut packed)?;
    Ok(fs::write(folder.join("whist.bin"), &packed[..length])?)
}
