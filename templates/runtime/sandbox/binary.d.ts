// The bundler's `binary` loader turns these files into their bytes.
declare module "quickjs-wasi/quickjs.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "quickjs-wasi/*.so" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

// Node has WebAssembly, but TypeScript declares it only along with a browser's globals.
declare namespace WebAssembly {
  type Module = object;
  interface Memory {
    buffer: ArrayBuffer;
  }
  function compile(bytes: Uint8Array): Promise<Module>;
}
