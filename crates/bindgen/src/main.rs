//! `wasm-bindgen` as a library, so that `Cargo.lock` keeps the tool at the version of the crate.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: whist-bindgen MODULE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("whist").web(true)?;
    bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)
}
