/* exported MD5 */

/**
 * The MD5 digest of text in UTF-8, in hexadecimal (RFC 1321). Browsers have none built in.
 * @param {string} text
 */
function MD5(text) {
  const message = new TextEncoder().encode(text);
  const padded = new DataView(new ArrayBuffer(Math.ceil((message.length + 9) / 64) * 64));
  message.forEach((byte, at) => padded.setUint8(at, byte));
  padded.setUint8(message.length, 0x80);
  padded.setUint32(padded.byteLength - 8, message.length * 8, true);

  const shifts = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
  let state = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
  for (let block = 0; block < padded.byteLength; block += 64) {
    let [a, b, c, d] = state;
    for (let step = 0; step < 64; step++) {
      const round = step >> 4;
      const mixed = [(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)][round];
      const word = [step, 5 * step + 1, 3 * step + 5, 7 * step][round] % 16;
      const sine = Math.floor(Math.abs(Math.sin(step + 1)) * 2 ** 32);
      const sum = (a + mixed + sine + padded.getUint32(block + 4 * word, true)) | 0;
      const shift = shifts[round][step % 4];
      [a, b, c, d] = [d, (b + ((sum << shift) | (sum >>> (32 - shift)))) | 0, b, c];
    }
    state = state.map((value, at) => (value + [a, b, c, d][at]) | 0);
  }
  const bytes = state.flatMap((value) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 255));
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
