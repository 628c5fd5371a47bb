import org.jspecify.annotations.NullMarked;

/** An S3 server on loopback, for tests and benchmarks. */
@NullMarked
module dev.cellj.s3server {
    requires static org.jspecify;
    requires org.apache.httpcomponents.core5.httpcore5;

    exports dev.cellj.s3server;
}
