package dev.cellj.assets;

import dev.cellj.spi.BodySource;
import dev.cellj.spi.binding.WorkerFiles;
import java.io.IOException;
import java.util.Arrays;

/** The bytes of an asset. */
sealed interface Content {
    long size();

    /** Those bytes, which it must have. */
    BodySource slice(long offset, long length) throws IOException;

    /** Bytes in memory, which every response shares. */
    record Held(BodySource.Bytes whole) implements Content {
        @Override
        public long size() {
            return whole.length();
        }

        @Override
        public BodySource slice(long offset, long length) {
            return length == size()
                    ? whole
                    : new BodySource.Bytes(Arrays.copyOfRange(whole.content(), (int) offset, (int) (offset + length)));
        }
    }

    /** One of the Worker's files, which each response opens. */
    record Streamed(WorkerFiles files, String name, long size) implements Content {
        @Override
        public BodySource slice(long offset, long length) throws IOException {
            return new BodySource.Stream(new SliceStream(files.open(name), offset, length), length);
        }
    }
}
