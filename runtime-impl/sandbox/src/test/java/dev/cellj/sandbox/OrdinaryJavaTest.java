package dev.cellj.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrdinaryJavaTest {
    private static final String TYPES = """
        sealed interface Shape permits Circle, Box, Unit {
            default Supplier<String> label() { return this::toString; }
        }
        record Circle(double r) implements Shape {}
        record Box(int w, long h) implements Shape { Box { if (w < 0) throw new IllegalArgumentException("w" + w); } }
        enum Unit implements Shape { ONE, TWO }
        static String name(Shape shape) {
            return switch (shape) {
                case Circle(double r) when r > 1 -> "big";
                case Circle c -> "small";
                case Box(int w, long h) -> w + "x" + h;
                case Unit.ONE -> "one";
                case Unit.TWO -> "two";
            };
        }
        static synchronized int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        """;

    private final Meter meter = new Meter(Duration.ofMinutes(1), 16 << 20);

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        return Stream.of(new Circle(2), new Box(1, 2), Unit.TWO).map(Main::name).toList(); => [big, 1x2, two]
        return new Box(1, 2).label().get() + new Box(1, 2).equals(new Box(1, 2)); => Box[w=1, h=2]true
        switch (Unit.valueOf("TWO")) { case ONE: return 1; default: return EnumSet.allOf(Unit.class); } => [ONE, TWO]
        switch ("b") { case "a": return 1; case "b": return 2; } => 2
        try { new Box(-1, 0); } catch (IllegalStateException | IllegalArgumentException e) { return e.getMessage(); } => w-1
        var log = new StringBuilder(); try (AutoCloseable c = () -> log.append('c')) { log.append(1); } finally { log.append("f"); } return log; => 1cf
        return new Box(switch (1) { default -> { try { yield Integer.parseInt("x"); } catch (RuntimeException e) { yield 7; } } }, 1).w(); => 7
        return String.format(Locale.ROOT, "%5.2f %s", Math.PI, List.of(1)) + "%03d".formatted(7); => 3.14 [1]007
        return String.join("-", "a b  c".split(" +")).replaceAll("(b)", "<$1>").replace("c", "d"); => a-<b>-d
        var m = Pattern.compile("(?<n>[0-9]+)").matcher("ab12"); return m.find() ? m.group("n") : ""; => 12
        return LocalDate.of(2024, 2, 28).plusDays(2).format(java.time.format.DateTimeFormatter.ISO_DATE); => 2024-03-01
        return Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).getHour() + " " + Duration.ofMinutes(61); => 9 PT1H1M
        return BigInteger.TWO.pow(70) + " " + new BigDecimal("1").divide(BigDecimal.TEN, 2, RoundingMode.UP); => 1180591620717411303424 0.10
        return Stream.of("a", "bb", "c").collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining())); => {1=ac, 2=bb}
        return IntStream.rangeClosed(1, 4).boxed().sorted(Comparator.reverseOrder()).mapToLong(Integer::longValue).sum(); => 10
        var list = new ArrayList<Integer>(); Stream.of(2, 1).forEach(list::add); list.sort(null); for (int n : list) return n; => 1
        var counts = new HashMap<Integer, Integer>(); for (int i = 0; i < 1_000_000; i++) counts.merge(i % 2, 1, Integer::sum); return counts; => {0=500000, 1=500000}
        var q = new ArrayDeque<>(Set.of(1)); q.push(2); var s = new Stack<Integer>(); s.push(q.peek()); return s.pop() + s.size(); => 2
        int[][] grid = new int[2][3]; grid[1][2] = 5; return Arrays.toString(grid[1].clone()); => [0, 0, 5]
        class Names extends ArrayList<String> { public boolean add(String s) { return super.add(s + "!"); } } var n = new Names(); n.add("a"); return n; => [a!]
        String text = "x".repeat(100_000); var out = new StringBuilder(); for (int i = 0; i < 100_000; i++) out.append(text, i, i + 1); return out.length(); => 100000
        return Optional.of("a").map(String::toUpperCase).orElseThrow() + depth(1500); => A1500
        return new String(Response.text("hi").body().stream().readAllBytes(), java.nio.charset.StandardCharsets.UTF_8); => hi
        """)
    void givesItsUsualResult(String statements, String expected) throws Exception {
        assertThat(meter.run(Programs.program(statements, TYPES)).toString().strip())
                .isEqualTo(expected);
    }

    @Test
    void aMethodThatOutgrowsShortJumpsStillWorks() throws Exception {
        String body = "b.append(i);".repeat(1_500);
        var program = Programs.program(
                "var b = new StringBuilder(); for (int i = 0; i < 2; i++) {" + body + "} return b.length();");
        assertThat(meter.run(program)).isEqualTo(3_000);
    }

    @Test
    void printingAndLoggingReachTheSinkAsLines() throws Exception {
        List<String> lines = new ArrayList<>();
        meter.onOutput(lines::add);
        meter.run(Programs.program("""
            System.out.printf("%d é%n", 1);
            List.of("two").forEach(System.err::println);
            IO.println(3);
            System.getLogger("app").log(System.Logger.Level.INFO, "n={0}", 4);
            new IllegalStateException("five").printStackTrace();
            System.out.print("six");
            """));
        assertThat(lines)
                .containsExactly("1 é", "two", "3", "INFO n=4", "java.lang.IllegalStateException: five", "six");
    }

    @Test
    void theCodesOwnExceptionReachesTheHost() {
        assertThatThrownBy(() -> meter.run(Programs.program("throw new java.io.IOException(\"mine\");")))
                .hasMessage("mine");
    }

    @Test
    void eachLoaderHasItsOwnStaticFieldsAndHidesTheHost() throws Exception {
        var code = CheckedCode.of(Programs.compile("return ++calls;", "static int calls;"));
        var first = Programs.main(code.newLoader());
        assertThat(List.of(meter.run(first), meter.run(first), meter.run(Programs.main(code.newLoader()))))
                .containsExactly(1, 2, 1);
        assertThatThrownBy(() -> code.newLoader().loadClass("dev.cellj.spi.Plugin"))
                .isInstanceOf(ClassNotFoundException.class);
    }
}
