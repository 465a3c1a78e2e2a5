// What the bundler makes of files that are not scripts.
declare module "*.glsl" {
    const text: string;
    export default text;
}
declare module "*.vert" {
    const text: string;
    export default text;
}
declare module "*.frag" {
    const text: string;
    export default text;
}
declare module "engine.wasm" {
    const bytes: Uint8Array<ArrayBuffer>;
    export default bytes;
}
