import dev.cellj.sandbox.CheckedCode;
import dev.cellj.sandbox.Meter;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;

/** Times the same bytecode with and without metering, in turns, and prints the best round of each. */
public final class MeteringCost {
    private static final int ROUNDS = 25;

    public static void main(String[] arguments) throws Exception {
        ToLongFunction<String> plain = new Work();
        ToLongFunction<String> metered = metered();
        for (String name : List.of("arithmetic", "sieve", "array sum", "map updates", "recursion")) {
            long plainNanos = Long.MAX_VALUE;
            long meteredNanos = Long.MAX_VALUE;
            long expected = plain.applyAsLong(name);
            for (int round = 0; round < ROUNDS; round++) {
                plainNanos = Math.min(plainNanos, time(expected, () -> plain.applyAsLong(name)));
                meteredNanos = Math.min(meteredNanos, time(expected, () -> metered.applyAsLong(name)));
            }
            System.out.printf(
                    "%-12s %6.1f ms plain %6.1f ms metered %5.2fx%n",
                    name, plainNanos / 1e6, meteredNanos / 1e6, (double) meteredNanos / plainNanos);
        }
    }

    @SuppressWarnings("unchecked") // The class is Work, in another loader.
    private static ToLongFunction<String> metered() throws Exception {
        String name = Work.class.getName();
        try (InputStream in = Work.class.getResourceAsStream(name + ".class")) {
            Class<?> type = CheckedCode.of(Map.of(name, in.readAllBytes())).newLoader().loadClass(name);
            return (ToLongFunction<String>) meter().run(() -> type.getConstructor().newInstance());
        }
    }

    private static Meter meter() {
        return new Meter(Duration.ofMinutes(1), 1L << 30);
    }

    private static long time(long expected, Callable<Long> work) throws Exception {
        long start = System.nanoTime();
        if (meter().run(work) != expected) {
            throw new IllegalStateException("Metering changed the result.");
        }
        return System.nanoTime() - start;
    }

    public static final class Work implements ToLongFunction<String> {
        @Override
        public long applyAsLong(String name) {
            return switch (name) {
                case "arithmetic" -> arithmetic();
                case "sieve" -> sieve(new boolean[500_000]);
                case "array sum" -> sum(new int[10_000]);
                case "map updates" -> mapUpdates();
                default -> fibonacci(28);
            };
        }

        static long arithmetic() {
            long hash = 1;
            for (int i = 0; i < 2_000_000; i++) {
                hash = hash * 31 + i;
                hash ^= hash >>> 7;
            }
            return hash;
        }

        static long sieve(boolean[] composite) {
            long primes = 0;
            for (int i = 2; i < composite.length; i++) {
                if (!composite[i]) {
                    primes++;
                    for (int multiple = 2 * i; multiple < composite.length; multiple += i) {
                        composite[multiple] = true;
                    }
                }
            }
            return primes;
        }

        static long sum(int[] values) {
            long total = 0;
            for (int pass = 0; pass < 300; pass++) {
                values[pass] = pass;
                for (int value : values) {
                    total += value;
                }
            }
            return total;
        }

        static long mapUpdates() {
            Map<Integer, Integer> counts = new HashMap<>();
            for (int i = 0; i < 100_000; i++) {
                counts.merge(i % 1_000, 1, Integer::sum);
            }
            return counts.size();
        }

        static long fibonacci(int n) {
            return n < 2 ? 1 : fibonacci(n - 1) + fibonacci(n - 2);
        }
    }
}
