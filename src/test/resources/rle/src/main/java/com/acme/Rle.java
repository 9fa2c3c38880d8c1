package com.acme;

public final class Rle {
    /** The input is pairs of a count and a byte. */
    public static int decode(byte[] in, byte[] out) {
        int to = 0;
        for (int at = 0; at < in.length; at += 2) {
            int count = in[at] & 0xFF;
            for (int i = 0; i < count; i++) {
                out[to++] = in[at + 1];
            }
        }
        return to;
    }
}
