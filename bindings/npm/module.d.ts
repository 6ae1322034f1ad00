// `cargo xtask web` writes module.js: the WebAssembly module, as gzip in Base64.
declare const packed: string;
export default packed;
