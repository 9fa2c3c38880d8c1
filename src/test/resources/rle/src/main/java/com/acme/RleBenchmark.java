package com.acme;

import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class RleBenchmark {
    @Param("400")
    public int runs;

    byte[] in;
    byte[] out;

    @Setup
    public void fill() {
        Random random = new Random(1);
        in = new byte[2 * runs];
        out = new byte[256 * runs];
        random.nextBytes(in);
    }

    @Benchmark
    public int decode() {
        return Rle.decode(in, out);
    }
}
