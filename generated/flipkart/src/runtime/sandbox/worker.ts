// The worker thread in which programs run. It is an entry point of its own, built into sandbox.js.
import { QuickJS } from "quickjs-wasi";
import wasm from "quickjs-wasi/quickjs.wasm";
import { transform } from "sucrase";

export const parts = { QuickJS, wasm, transform };
