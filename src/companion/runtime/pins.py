"""Third-party files that a site ships, by name, version and SHA-256 of the archive."""

from typing import NamedTuple


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str


PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
NUMPY = Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc")
# Where that Pyodide's own loader looks for the files that its lock names.
DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE.version}/full/"
# What that Pyodide is, in pip's terms.
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

MORPHDOM = Pin(
    "morphdom", "2.7.8", "06bfcd3edc6dcb0fcaa4e6f2aab28656830fd29816bfc96553c6d221bfab4bf3"
)
# Bundles the scripts. A site has none of its code, apart from a few lines that join modules.
ESBUILD = Pin(
    "esbuild-wasm", "0.28.2", "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa"
)
SERIF = Pin(
    "@fontsource-variable/source-serif-4",
    "5.3.2",
    "6b6db345f62d6ea1fa123f170825cf59c1cfb581f385968cd0fe288de1cb3c65",
)
# One weight is under half the size.
ITALIC = Pin(
    "@fontsource/source-serif-4",
    "5.3.1",
    "54b7898afa20cf4b2d807bbf2b5a2f865e28a83db8a5fcc563dafce5ecb5e7c8",
)
SANS = Pin(
    "@fontsource-variable/source-sans-3",
    "5.3.2",
    "da1a5c9149222b5b58abdaf30866bcb4ef821bacf8d4302037b6e088f3300a19",
)
MATH = Pin(
    "@fontsource/stix-two-math",
    "5.3.0",
    "948de1b5470fbbd745fedbe6135797454fe833d94feecc6f2073cd771fe2f5fd",
)

# These are fetched only for a licence that Pyodide's own package lacks. None of their code is used.
PYODIDE_CLI = Pin(
    "pyodide-cli", "0.5.0", "24c02736f1d6c99396f5e9330fd30bd98db88cf49ef059b62b025fa1f5f6e29c"
)
STACKFRAME = Pin(
    "stackframe", "1.3.4", "fb928460cb97df0ba99a1dfbeec6cb1dc9b12f9a9838a003fda25019ad9be929"
)
SOCKET = Pin(
    "@arrowood.dev/socket",
    "0.2.0",
    "cd8288ec39640952bb2f9e22afc7f9afd5b0200be42dd1f3b980fa4ddbe11392",
)
LZ4 = Pin("lz4", "0.1.2", "194751381d6d04e32a7ab335d663c2a4e99a6220cab8a753820c120ed19317b9")
ZSTD = Pin(
    "zstd-napi", "0.0.13", "5b76defc67c808989c5f3920e14f662d6318b84b8d53ac3e94b99463d8d65e76"
)
