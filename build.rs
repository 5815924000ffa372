//! The bundled puzzles and the page are built into the binary, so a change to them must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=puzzles");
    println!("cargo::rerun-if-changed=src/bin/battleship/server/assets");
}
