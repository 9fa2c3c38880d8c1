/** Page codecs, delta encoders and chunkers. They use the Vector API where the JVM has it, and work without. */
module pagedyno {
    requires static jdk.incubator.vector;

    exports pagedyno.chunk;
    exports pagedyno.codec;
    exports pagedyno.codec.columnar;
    exports pagedyno.codec.lz4;
    exports pagedyno.codec.pglz;
    exports pagedyno.codec.snappy;
    exports pagedyno.delta;
}
