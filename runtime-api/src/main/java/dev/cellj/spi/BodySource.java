package dev.cellj.spi;

import dev.cellj.api.Body;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** Where a {@link Body}'s content comes from, so that a transport can send each kind in its cheapest way. */
public sealed interface BodySource {
    /** The length of a body that is known only at its end. */
    long UNKNOWN_LENGTH = -1;

    /** The length in bytes, or {@link #UNKNOWN_LENGTH}. */
    long length();

    /** The content as a stream. */
    InputStream open();

    /** Lets go of content that will not be read. */
    default void discard() {}

    /** Content in memory, which nobody changes. */
    @SuppressWarnings("ArrayRecordComponent") // Shared, so that a body is not copied at every hop.
    record Bytes(byte[] content) implements BodySource {
        @Override
        public long length() {
            return content.length;
        }

        @Override
        public InputStream open() {
            return new ByteArrayInputStream(content);
        }
    }

    /** Content that its reader pulls. */
    record Stream(InputStream stream, long length) implements BodySource {
        @Override
        public InputStream open() {
            return stream;
        }

        @Override
        public void discard() {
            try {
                stream.close();
            } catch (IOException e) {
                System.getLogger("dev.cellj.api").log(System.Logger.Level.DEBUG, "An unread body did not close", e);
            }
        }
    }

    /** Content that a producer pushes. A transport can run the producer straight onto its connection. */
    record Produced(Body.Producer producer) implements BodySource {
        /** Where it is bound, this opens the content, for code that must not leave its thread. */
        public static final ScopedValue<Function<Produced, InputStream>> OPENER = ScopedValue.newInstance();

        @Override
        public long length() {
            return UNKNOWN_LENGTH;
        }

        @Override
        public InputStream open() {
            if (OPENER.isBound()) {
                return OPENER.get().apply(this);
            }
            BodyPipe pipe = new BodyPipe();
            Thread.ofVirtual().name("cellj-body").start(() -> pipe.fill(producer));
            return pipe.reader();
        }
    }
}
