package dev.cellj.values;

import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.dataformat.cbor.CBORFactory;
import tools.jackson.dataformat.cbor.CBORReadFeature;
import tools.jackson.dataformat.cbor.CBORWriteFeature;

/** The stored format. Whatever was once written must stay readable: add to it, but change nothing. */
final class Cbor {
    static final int SIZE_LIMIT_BYTES = 32 << 20;

    static final int NO_TAG = -1;
    /** An array of a {@link TextForm}'s label and its text. */
    static final int LABELLED_TAG = 27;

    static final int URI_TAG = 32;
    static final int UUID_TAG = 37;
    static final int SET_TAG = 258;
    /** A map as an array of keys and values in turn. */
    static final int PAIRS_TAG = 279;
    /** An instant, as a map from the two keys below. */
    static final int TIME_TAG = 1001;

    static final int SECONDS_KEY = 1;
    static final int NANOS_KEY = -9;

    private Cbor() {}

    static CBORFactory factory() {
        return Lazy.FACTORY;
    }

    /** Starts Jackson only once something has to be encoded. */
    private static final class Lazy {
        /** A time or a decimal is a level of CBOR, though not of the value. */
        private static final int NESTING_LIMIT = ValueWriter.DEPTH_LIMIT + 1;

        static final CBORFactory FACTORY = CBORFactory.builder()
                // A Long keeps its eight bytes, so that it is still a Long when read as Object.
                .disable(CBORWriteFeature.WRITE_MINIMAL_INTS, CBORWriteFeature.WRITE_MINIMAL_DOUBLES)
                .disable(CBORWriteFeature.STRINGREF, CBORWriteFeature.WRITE_TYPE_HEADER)
                .enable(CBORWriteFeature.ENCODE_USING_STANDARD_NEGATIVE_BIGINT_ENCODING)
                .enable(CBORReadFeature.DECODE_USING_STANDARD_NEGATIVE_BIGINT_ENCODING)
                // Map keys are users' data: a shared table would retain them, and refuse those that collide.
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(NESTING_LIMIT)
                        .build())
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(NESTING_LIMIT)
                        .maxNameLength(SIZE_LIMIT_BYTES)
                        .maxNumberLength(SIZE_LIMIT_BYTES)
                        .maxStringLength(SIZE_LIMIT_BYTES)
                        .build())
                .build();
    }
}
