package dev.cellj.isolates;

import static dev.cellj.api.ErrorCode.BAD_DEPLOYMENT;
import static dev.cellj.api.ErrorCode.LIMIT_EXCEEDED;
import static dev.cellj.api.ErrorCode.REMOTE_ERROR;
import static dev.cellj.api.ErrorCode.TIMED_OUT;
import static dev.cellj.api.ErrorCode.UNKNOWN_BINDING;
import static dev.cellj.api.ErrorCode.UNKNOWN_METHOD;
import static dev.cellj.api.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Fetcher;
import dev.cellj.api.Response;
import dev.cellj.api.loader.EntrypointOptions;
import dev.cellj.api.loader.Isolate;
import dev.cellj.api.loader.Limits;
import dev.cellj.api.loader.LoadedWorker;
import dev.cellj.api.loader.Tail;
import dev.cellj.api.loader.WorkerCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds in both kinds of isolate. */
class IsolateTest extends LoaderFixture {
    interface Greeter {
        Greeting greet(String name);

        void absent();
    }

    interface Maps {
        List<Object> empty(int count);
    }

    record Greeting(String text, int length) {}

    @ParameterizedTest
    @EnumSource
    void itGetsWhatItsHostGivesAndNothingElse(Isolate kind) {
        List<String> colours = new ArrayList<>(List.of("red"));
        Fetcher tool = host.callee(
                Fetcher.class,
                (method, arguments) -> method + FakeHost.VALUES.decode(arguments.getFirst(), Integer.class),
                request -> Response.text("tool " + request.body().text()));
        LoadedWorker worker = loader.load(
                worker("""
                        interface Tool { String twice(int n); }
                        record Greeting(String text, int length) {}
                        interface Greets { Greeting greet(String name); }
                        record Named(ExecutionContext ctx) implements Entrypoint, Greets {
                            public Greeting greet(String name) {
                                return new Greeting(ctx.props(String.class).orElseThrow() + name, name.length());
                            }
                        }
                        """, """
                        case "value" -> env.get("COLOURS", new TypeOf<List<String>>() {});
                        case "rpc" -> env.get("TOOL", Tool.class).twice(21);
                        case "stub" -> env.get("TOOL", Fetcher.class).fetch(request.withMethod("PUT").withBody(Body.of("é")));
                        case "json" -> Response.json(Body.of("{\\"text\\":\\"a\\",\\"length\\":1}").json(Greeting.class));
                        case "stream" -> Response.of(Body.streaming(out -> out.write('s')));
                        case "read" -> Body.streaming(out -> out.write('r')).text();
                        case "loader" -> env.get("LOADER", Object.class);
                        case "network" -> ctx.fetch(request);
                        case "async" -> ctx.async(() -> 1);
                        case "throw" -> throw new IllegalStateException("mine");
                        """).withIsolate(kind).withEnv("COLOURS", colours).withEnv("TOOL", tool));
        colours.add("blue");

        assertThat(get(worker, "value")).isEqualTo("[red]");
        assertThat(get(worker, "rpc")).isEqualTo("twice21");
        assertThat(get(worker, "stub")).isEqualTo("tool é");
        assertThat(get(worker, "json")).isEqualTo("{\"text\":\"a\",\"length\":1}");
        assertThat(get(worker, "stream")).isEqualTo("s");
        assertThat(get(worker, "read")).isEqualTo("r");
        Greeter greeter = worker.entrypoint(
                Greeter.class, EntrypointOptions.named("Main$Named").withProps("Hello, "));
        assertThat(greeter.greet("you")).isEqualTo(new Greeting("Hello, you", 3));
        assertFails(UNKNOWN_METHOD, "absent", greeter::absent);
        assertFails(UNKNOWN_BINDING, "[COLOURS, TOOL]", () -> get(worker, "loader"));
        assertFails(UNSUPPORTED, "no network", () -> get(worker, "network"));
        assertFails(UNSUPPORTED, "ctx.async", () -> get(worker, "async"));
        assertFails(REMOTE_ERROR, "mine", () -> get(worker, "throw"));
    }

    @ParameterizedTest
    @EnumSource
    void runawayCodeFailsItsCallAndTheWorkerGoesOn(Isolate kind) {
        LoadedWorker worker =
                loader.load(worker("""
                        static String spin() { while (true) { calls += 0; } }
                        static int deeper(int n) { return deeper(n + 1) + 1; }
                        """, """
                        case "loop" -> spin();
                        case "catch" -> { while (true) { try { spin(); } catch (Throwable t) { } } }
                        case "body" -> Response.of(Body.streaming(out -> spin()));
                        case "read" -> Body.streaming(out -> spin()).text();
                        case "message" -> throw new RuntimeException() { public String getMessage() { return spin(); } };
                        case "recurse" -> deeper(0);
                        case "allocate" -> { var kept = new ArrayList<long[]>(); while (true) { kept.add(new long[9999]); } }
                        case "large" -> Response.of(Body.of(new byte[5 << 20]));
                        """).withIsolate(kind).withLimits(Limits.DEFAULT.withMemoryBytes(32 << 20)));
        Fetcher brief = worker.entrypoint(
                Fetcher.class, EntrypointOptions.MAIN.withLimits(Limits.HIGHEST.withCpu(Duration.ofMillis(100))));
        assertThat(get(worker, "count")).isEqualTo("1");

        for (String path : List.of("loop", "catch", "body", "read", "message")) {
            assertFails(LIMIT_EXCEEDED, "CPU", () -> get(brief, path));
        }
        assertFails(LIMIT_EXCEEDED, "recurs", () -> get(worker, "recurse"));
        assertFails(LIMIT_EXCEEDED, "memory", () -> get(worker, "allocate"));
        assertFails(LIMIT_EXCEEDED, "at most", () -> get(worker, "large"));

        assertThat(get(worker, "count")).isEqualTo("2");
    }

    @ParameterizedTest
    @EnumSource
    void aResultOfTooManyValuesIsRefused(Isolate kind) {
        Maps maps =
                loader.load(WorkerCode.ofSource("Main", """
                import java.util.*;
                interface Maps { List<Object> empty(int count); }
                public class Main implements Maps {
                    public List<Object> empty(int count) { return Collections.nCopies(count, Map.of()); }
                }
                """).withIsolate(kind)).entrypoint(Maps.class);

        assertFails(LIMIT_EXCEEDED, "131072 values", () -> maps.empty(Payloads.VALUE_LIMIT));
        assertThat(maps.empty(Payloads.VALUE_LIMIT - 1)).hasSize(Payloads.VALUE_LIMIT - 1);
    }

    @ParameterizedTest
    @EnumSource
    void forbiddenCodeIsRefusedBeforeItRuns(Isolate kind, @TempDir Path folder) {
        Path file = folder.resolve("written");
        WorkerCode code = worker("", "case \"write\" -> new java.io.FileOutputStream(\"" + file + "\");");

        assertFails(BAD_DEPLOYMENT, "FileOutputStream", () -> get(loader.load(code.withIsolate(kind)), "write"));
        assertThat(Files.exists(file)).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void theLowerSubrequestLimitWinsAndCannotBeCaught(Isolate kind) {
        AtomicInteger fetches = new AtomicInteger();
        Fetcher gateway = host.callee(Fetcher.class, null, _ -> Response.text("n" + fetches.incrementAndGet()));
        LoadedWorker worker = loader.load(worker("", """
                        case "one" -> ctx.fetch(request);
                        case "many" -> { while (true) { try { ctx.fetch(request); } catch (Throwable t) { } } }
                        """)
                .withIsolate(kind)
                .withGlobalOutbound(gateway)
                .withLimits(Limits.DEFAULT.withSubrequests(3)));

        assertFails(LIMIT_EXCEEDED, "3 subrequests", () -> get(withSubrequests(worker, 9), "many"));
        assertFails(LIMIT_EXCEEDED, "2 subrequests", () -> get(withSubrequests(worker, 2), "many"));
        assertThat(get(worker, "one")).isEqualTo("n6");
    }

    @ParameterizedTest
    @EnumSource
    void pastItsWallTimeTheIsolateIsReplacedAndTailsHearOfEveryFetch(Isolate kind) throws InterruptedException {
        BlockingQueue<Object> events = new LinkedBlockingQueue<>();
        Tail tail = host.callee(
                Tail.class,
                (_, arguments) -> events.add(FakeHost.VALUES.decode(arguments.getFirst(), Tail.Event.class)),
                null);
        Tail broken = host.callee(Tail.class, (_, _) -> List.of().getFirst(), null);
        Fetcher slow = host.callee(Fetcher.class, null, _ -> {
            TIME.advance(Limits.DEFAULT.wallTime());
            return Response.text("late");
        });
        LoadedWorker worker = loader.load(worker("", """
                        case "print" -> { System.out.println("call " + ++calls); yield Response.status(201); }
                        case "wait" -> { ctx.fetch(request); ctx.sleep(java.time.Duration.ofDays(1)); yield 0; }
                        """)
                .withIsolate(kind)
                .withGlobalOutbound(slow)
                .withTail(broken)
                .withTail(tail));

        get(worker, "print");
        assertThat(events.take())
                .isEqualTo(new Tail.Event(
                        "GET",
                        "http://loaded.invalid/print",
                        Optional.of(201),
                        List.of("call 1"),
                        Optional.empty(),
                        Tail.Outcome.OK));
        assertFails(TIMED_OUT, "30000 ms", () -> get(worker, "wait"));
        assertThat(((Tail.Event) events.take()).outcome()).isEqualTo(Tail.Outcome.LIMIT_EXCEEDED);
        assertThat(get(worker, "count")).isEqualTo("1");
    }

    private static Fetcher withSubrequests(LoadedWorker worker, int subrequests) {
        return worker.entrypoint(
                Fetcher.class, EntrypointOptions.MAIN.withLimits(Limits.HIGHEST.withSubrequests(subrequests)));
    }
}
