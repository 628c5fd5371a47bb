package dev.cellj.fleet.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.store.ETag;
import dev.cellj.spi.store.ObjectContent;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.PutOutcome;
import dev.cellj.spi.store.StoredObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** One process's way to the bucket, on which requests and replies are delayed, lost and repeated. */
final class BucketLink implements ObjectStore {
    private final World world;
    private final Scheduler scheduler;
    private final Lifetime process;
    private final Bucket bucket;
    /** The node's record as it last wrote it, which some mutants show it. */
    private final Bucket ownWrites = new Bucket();

    private long cutUntil;

    /** What becomes of a request. */
    enum Fate {
        PROMPT,
        SLOW_REQUEST,
        SLOW_REPLY,
        LOST_REQUEST,
        LOST_REPLY,
        /** It takes effect after its caller has given up. */
        LATE,
        /** It takes effect, and again much later. */
        ECHOED,
        /** It takes effect twice, and the caller hears of the second time. */
        RESENT,
        /** It fails at once and has no effect, as when S3 answers 409. */
        CONFLICT,
        /** Neither it nor its caller's wait ever ends. */
        HUNG
    }

    private static final List<Fate> MISHAPS = List.of(
            Fate.SLOW_REQUEST,
            Fate.SLOW_REPLY,
            Fate.LOST_REQUEST,
            Fate.LOST_REPLY,
            Fate.LATE,
            Fate.ECHOED,
            Fate.RESENT);
    private static final List<Fate> WHILE_CUT =
            List.of(Fate.LOST_REQUEST, Fate.LOST_REQUEST, Fate.LOST_REPLY, Fate.LATE);

    BucketLink(World world, Lifetime process) {
        this.world = world;
        this.scheduler = world.scheduler;
        this.process = process;
        this.bucket = world.bucket;
    }

    /** No reply comes to the requests that are made in this time. */
    void cutFor(long nanos) {
        cutUntil = scheduler.now() + nanos;
    }

    @Override
    public Optional<StoredObject> get(String key) throws IOException {
        boolean stale = world.mutant == Mutant.NO_OWNERSHIP_READ
                && Thread.currentThread().getName().equals("cellj-confirm");
        Bucket source = stale || isBlindTo(key) ? ownWrites : bucket;
        return await(send("get", key, () -> source.get(key)));
    }

    @Override
    public InputStream read(String key, long offset, long length) throws IOException {
        byte[] content =
                get(key).orElseThrow(() -> new NoSuchFileException(key)).content();
        return new ByteArrayInputStream(
                content,
                (int) offset,
                Math.clamp(content.length - offset, 0, Math.clamp(length, 0, Integer.MAX_VALUE)));
    }

    @Override
    public void put(String key, ObjectContent content) throws IOException {
        await(startPut(key, content));
    }

    @Override
    public void putAll(Map<String, ObjectContent> objects) throws IOException {
        List<CompletableFuture<?>> puts = new ArrayList<>();
        for (Map.Entry<String, ObjectContent> object : objects.entrySet()) {
            puts.add(startPut(object.getKey(), object.getValue()));
        }
        awaitAll(puts);
    }

    @Override
    public PutOutcome create(String key, byte[] content) {
        return putIf("create", key, Optional.empty(), content);
    }

    @Override
    public PutOutcome replace(String key, ETag expected, byte[] content) {
        return putIf("replace", key, Optional.of(expected), content);
    }

    @Override
    public List<ObjectInfo> list(String folder, String after, int limit) throws IOException {
        return await(send("list", folder, () -> bucket.list(folder, after, limit)));
    }

    /** Each key has a fate of its own. */
    @Override
    public void delete(List<String> keys) throws IOException {
        List<CompletableFuture<?>> deletes = new ArrayList<>();
        for (String key : keys) {
            deletes.add(send("delete", key, () -> {
                bucket.delete(key);
                return key;
            }));
        }
        awaitAll(deletes);
    }

    @Override
    public void close() {}

    private CompletableFuture<?> startPut(String key, ObjectContent content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        content.writeTo(bytes);
        world.coverage.countPut(key);
        return send("put", key, () -> {
            bucket.put(key, bytes.toByteArray());
            return key;
        });
    }

    private PutOutcome putIf(String verb, String key, Optional<ETag> expected, byte[] wanted) {
        byte[] content = world.mutant == Mutant.NO_EPOCH_STEP && key.endsWith("own.json")
                ? new String(wanted, UTF_8)
                        .replaceFirst("\"epoch\":[0-9]+", "\"epoch\":1")
                        .getBytes(UTF_8)
                : wanted;
        boolean ownRecord = key.startsWith(Bucket.NODES)
                && (expected.isEmpty() || ownWrites.get(key).isPresent());
        if (ownRecord) {
            world.recordsOnTheirWay.add(content);
        }
        try {
            return await(send(verb, key, () -> {
                world.recordsOnTheirWay.remove(content);
                PutOutcome outcome = bucket.putIf(key, expected, content);
                if (isBlindTo(key)) {
                    return ownWrites.putIf(key, expected, content);
                }
                if (outcome instanceof PutOutcome.Stored) {
                    scheduler.comment(() -> "  " + key + " = " + new String(content, UTF_8));
                    if (ownRecord) {
                        ownWrites.put(key, content);
                    }
                }
                return outcome;
            }));
        } catch (IOException e) {
            return new PutOutcome.Unknown(e);
        }
    }

    private boolean isBlindTo(String key) {
        return world.mutant == Mutant.NO_SEAL && ownWrites.get(key).isPresent();
    }

    private <T> CompletableFuture<T> send(String verb, String key, Supplier<T> effect) {
        Fate fate = fateOf(verb, key);
        world.requests++;
        scheduler.trace(process, verb, fate == Fate.PROMPT ? key : key + " " + fate);
        CompletableFuture<T> reply = new CompletableFuture<>();
        long there = fate == Fate.SLOW_REQUEST ? world.upToTerms(1.5) : world.storeLatency();
        long back = fate == Fate.SLOW_REPLY ? world.upToTerms(1.5) : world.storeLatency();
        switch (fate) {
            case PROMPT, SLOW_REQUEST, SLOW_REPLY, ECHOED, RESENT ->
                scheduler.after(there, scheduler.world, () -> {
                    T first = effect.get();
                    T result = fate == Fate.RESENT ? effect.get() : first;
                    scheduler.after(back, process, () -> reply.complete(result));
                });
            case HUNG -> {}
            case LOST_REQUEST, LOST_REPLY, LATE, CONFLICT ->
                scheduler.after(
                        there + (fate == Fate.CONFLICT ? back : world.upToTerms(0.3)),
                        process,
                        () -> reply.completeExceptionally(new IOException("No reply to " + verb + " " + key)));
        }
        if (fate == Fate.LOST_REPLY) {
            scheduler.after(there, scheduler.world, () -> {
                var _ = effect.get();
            });
        } else if ((fate == Fate.LATE || fate == Fate.ECHOED) && !verb.equals("get") && !verb.equals("list")) {
            world.later(there + world.upToTerms(scheduler.chance(0.5) ? 1 : 3), () -> {
                scheduler.trace(process, "lands late:", verb + " " + key);
                world.coverage.count(Coverage.Event.LATE_WRITES);
                var _ = effect.get();
            });
        }
        return reply;
    }

    private Fate fateOf(String verb, String key) {
        if (!world.scripted.isEmpty()
                && (verb + " " + key).startsWith(world.scripted.element().getKey())) {
            return world.scripted.remove().getValue();
        }
        if (scheduler.now() < cutUntil) {
            return scheduler.pick(WHILE_CUT);
        }
        Fate fate = scheduler.chance(world.storeTrouble) ? scheduler.pick(MISHAPS) : Fate.PROMPT;
        return verb.equals("create") && (fate == Fate.ECHOED || fate == Fate.RESENT) ? Fate.LATE : fate;
    }

    private static void awaitAll(List<CompletableFuture<?>> replies) throws IOException {
        await(CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> replies));
    }

    private static <T> T await(CompletableFuture<T> reply) throws IOException {
        try {
            return reply.join();
        } catch (CompletionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
