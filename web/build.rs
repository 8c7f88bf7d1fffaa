//! Cargo's build script. With the `web-player` feature it builds the game for the browser, and makes
//! of it the page that `hexisle export` fills in.

fn main() {
    // `include_dir!` does not notice a file that is added.
    println!("cargo::rerun-if-changed=assets/templates");
    #[cfg(feature = "web-player")]
    if let Err(cause) = player::write_page() {
        println!("cargo::error=cannot build the web player: {cause}");
    }
}

#[cfg(feature = "web-player")]
mod player {
    use std::error::Error;
    use std::io::Write;
    use std::path::{Path, PathBuf};
    use std::process::{Command, Stdio};
    use std::{env, fs};

    use flate2::Compression;
    use flate2::write::GzEncoder;
    use lzma_rust2::{LzipOptions, LzipWriter};
    use serde_json::Value;

    const TARGET: &str = "wasm32-unknown-unknown";

    pub fn write_page() -> Result<(), Box<dyn Error>> {
        for source in ["src", "assets", "web", "Cargo.lock"] {
            println!("cargo::rerun-if-changed={source}");
        }
        println!("cargo::rerun-if-env-changed=HEXISLE_PAGE");
        let out = PathBuf::from(env::var("OUT_DIR")?);
        // Clippy links nothing, so it needs neither the page nor the browser target.
        let page = if env::var_os("CLIPPY_ARGS").is_some() {
            String::new()
        } else if let Some(path) = env::var_os("HEXISLE_PAGE") {
            // Any game that this version has exported will do, and saves building the player again.
            fs::read_to_string(path)?
        } else {
            page(&out)?
        };
        Ok(fs::write(out.join("player.html"), page)?)
    }

    fn page(out: &Path) -> Result<String, Box<dyn Error>> {
        let artifacts = build(out)?;
        // Each loader ships inside its crate, so the two always match.
        let loader = |library: &str, file: &str| -> Result<String, Box<dyn Error>> {
            let manifest = artifacts
                .iter()
                .find(|it| it["target"]["name"] == library)
                .and_then(|it| it["manifest_path"].as_str());
            Ok(fs::read_to_string(
                Path::new(manifest.ok_or("a loader's crate was not built")?).with_file_name(file),
            )?)
        };
        let loaders = compact(
            &(loader("miniquad", "js/gl.js")?
                + "\n"
                + &loader("sapp_jsutils", "js/sapp_jsutils.js")?),
        );
        let program = |name: &str| fs::read(out.join(TARGET).join("web").join(name));
        let mut options = LzipOptions::with_preset(6);
        // It looks for the longest matches that there can be.
        options.lzma_options.nice_len = 273;
        options.lzma_options.depth_limit = 512;
        let mut packer = LzipWriter::new(Vec::new(), options);
        packer.write_all(loaders.as_bytes())?;
        packer.write_all(&program("hexisle.wasm")?)?;
        let mut unpacker = GzEncoder::new(Vec::new(), Compression::best());
        unpacker.write_all(&program("hexisle-unpack.wasm")?)?;
        let unpacker = unpacker.finish()?;
        let packed = packer.finish()?;
        let mut script = String::new();
        for name in ["files.js", "page.js", "sound.js", "gamepad.js"] {
            script += &fs::read_to_string(Path::new("web").join(name))?;
        }
        let parts = [
            ("/* STYLE */", fs::read_to_string("web/page.css")?),
            ("/* SCRIPT */", compact(&script)),
            ("LOADER_BYTES", loaders.len().to_string()),
            ("UNPACKER_BYTES", unpacker.len().to_string()),
            ("ALL_BYTES", (unpacker.len() + packed.len()).to_string()),
            ("PACKED_PLAYER", septets(&[unpacker, packed].concat())),
        ];
        let mut page = fs::read_to_string("web/player.html")?;
        for (mark, part) in &parts {
            page = page.replace(mark, part);
        }
        Ok(page)
    }

    fn compact(script: &str) -> String {
        let mut compacted = String::new();
        for line in script.lines().map(str::trim) {
            let is_comment = ["//", "/**", "* ", "*/"].iter().any(|start| line.starts_with(start));
            if !line.is_empty() && !is_comment {
                compacted += line;
                compacted += "\n";
            }
        }
        compacted
    }

    /// Seven bits to a letter, which is a byte in UTF-8. The few that would not survive in a script
    /// have their eighth bit set.
    fn septets(bytes: &[u8]) -> String {
        let mut bits = Vec::new();
        for byte in bytes {
            for place in 0..8 {
                bits.push(byte >> place & 1);
            }
        }
        let mut letters = String::new();
        for seven in bits.chunks(7) {
            let mut code = 0;
            for (place, bit) in seven.iter().enumerate() {
                code |= bit << place;
            }
            let could_end_the_script = letters.ends_with('<') && b"/!".contains(&code);
            if code == 0 || code == b'\r' || could_end_the_script {
                code |= 128;
            }
            letters.push(char::from(code));
        }
        letters
    }

    /// Returns what Cargo says of each crate that it built.
    fn build(out: &Path) -> Result<Vec<Value>, Box<dyn Error>> {
        let libraries = Command::new(env::var("RUSTC")?)
            .args(["--print", "target-libdir", "--target", TARGET])
            .output()?;
        if !Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir() {
            return Err(format!(
                "Rust's browser target is missing. Run: rustup target add {TARGET}"
            )
            .into());
        }
        let mut cargo = Command::new(env::var("CARGO")?);
        cargo.args("build --bins --no-default-features --features player,unpacker".split(' '));
        cargo.args(["--profile", "web", "--message-format", "json-render-diagnostics"]);
        cargo.args(["--target", TARGET, "--target-dir"]).arg(out);
        // The outer build's flags are for another target.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags());
        let output = cargo.stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err("its compiler's messages are above".into());
        }
        Ok(serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .collect::<Result<_, _>>()?)
    }

    fn flags() -> String {
        // The page supplies what is left undefined.
        let linking =
            ["--allow-undefined", "--compress-relocations"].map(|it| format!("-Clink-arg={it}"));
        // A page that is given away should not say whose home folder it was built in.
        let names = ["HOME", "USERPROFILE", "CARGO_HOME", "CARGO_MANIFEST_DIR"];
        let folders = names.into_iter().filter_map(|name| env::var(name).ok());
        let renaming = folders.map(|folder| format!("--remap-path-prefix={folder}=."));
        Vec::from_iter(renaming.chain(linking)).join("\x1f")
    }
}
