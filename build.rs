//! Has the game rebuilt when a file is added to `assets`, which `include_dir!` cannot ask for by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
