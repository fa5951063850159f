const encoder = new TextEncoder();

/** Bytes that are being put together. A hot loop calls `reserve`, writes to `bytes` or `view`, and moves `length` on. */
export class ByteBuffer {
  bytes: Bytes = new Uint8Array(1024);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** Makes room for so many more, and gives `bytes`. */
  reserve(more: number): Bytes {
    if (this.length + more > this.bytes.length) {
      const written = this.bytes.subarray(0, this.length);
      this.bytes = new Uint8Array(2 * (this.length + more));
      this.bytes.set(written);
      this.view = new DataView(this.bytes.buffer);
    }
    return this.bytes;
  }

  add(bytes: Uint8Array): void {
    this.reserve(bytes.length).set(bytes, this.length);
    this.length += bytes.length;
  }

  addText(text: string): void {
    const bytes = this.reserve(3 * text.length);
    let at = this.length;
    let index = 0;
    // For short texts this is several times as fast as the encoder.
    for (let code; index < text.length && (code = text.charCodeAt(index)) < 0x80; index++) bytes[at++] = code;
    if (index < text.length) at += encoder.encodeInto(text.slice(index), bytes.subarray(at)).written;
    this.length = at;
  }

  /** All so far. The buffer starts again, and will write over them. */
  lend(): Bytes {
    const lent = this.bytes.subarray(0, this.length);
    this.length = 0;
    return lent;
  }
}

export type Bytes = Uint8Array<ArrayBuffer>;
