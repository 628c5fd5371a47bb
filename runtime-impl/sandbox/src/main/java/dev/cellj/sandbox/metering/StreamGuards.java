package dev.cellj.sandbox.metering;

import java.util.function.Consumer;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Charges for the elements that a stream operation keeps. */
public final class StreamGuards {
    private StreamGuards() {}

    @Guard(on = BaseStream.class, methods = "toArray toList sorted distinct iterator spliterator")
    public static BaseStream<?, ?> keeping(BaseStream<?, ?> stream) {
        return watch(stream, element -> Tally.current().allocate(element == null ? Long.BYTES : Sizes.ENTRY_BYTES));
    }

    /** A collector may copy the text of each element. */
    @Guard(on = Stream.class, methods = "collect")
    public static BaseStream<?, ?> collecting(BaseStream<?, ?> stream) {
        return watch(stream, element -> Tally.current().allocate(Sizes.REFERENCE_BYTES + Sizes.of(element)));
    }

    /** Shows each element to the watcher as it passes; a primitive one is shown as null. */
    static BaseStream<?, ?> watch(BaseStream<?, ?> stream, Consumer<@Nullable Object> watcher) {
        return switch (stream) {
            case Stream<?> objects -> objects.filter(element -> show(watcher, element));
            case IntStream ints -> ints.filter(_ -> show(watcher, null));
            case LongStream longs -> longs.filter(_ -> show(watcher, null));
            case DoubleStream doubles -> doubles.filter(_ -> show(watcher, null));
            default -> stream;
        };
    }

    private static boolean show(Consumer<@Nullable Object> watcher, @Nullable Object element) {
        watcher.accept(element);
        return true;
    }
}
