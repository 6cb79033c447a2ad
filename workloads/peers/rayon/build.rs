//! Links heist's leaves, which scripts/peers.sh has built.

fn main() {
    let folder = std::env::var("PEER_LEAVES").expect("build this with scripts/peers.sh");
    println!("cargo:rerun-if-changed={folder}/libheist_leaves.a");
    println!("cargo:rustc-link-search=native={folder}");
}
