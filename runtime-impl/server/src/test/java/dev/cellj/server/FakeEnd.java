package dev.cellj.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Response;
import dev.cellj.api.WebSocket;
import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

/** A Worker's end that records what it is told. */
final class FakeEnd implements SocketEnd {
    final BlockingQueue<Frame.Data> received = new LinkedBlockingQueue<>();
    /** Each as its code, then "clean" or "unclean", then "error" if there was one. */
    final List<String> endings = new CopyOnWriteArrayList<>();

    final Queue<Frame> queued = new ConcurrentLinkedQueue<>();
    final CompletableFuture<Link> link = new CompletableFuture<>();
    /** What {@link #receive} waits for, as it does on a busy cell. */
    volatile CompletableFuture<Boolean> room = CompletableFuture.completedFuture(true);

    Response upgrade() {
        Class<?>[] types = {WebSocket.class, Source.class};
        return Response.upgrade(
                (WebSocket) Proxy.newProxyInstance(Source.class.getClassLoader(), types, (_, _, _) -> this));
    }

    void send(Frame frame) {
        queued.add(frame);
        link.join().wake();
    }

    void send(String text) {
        send(new Frame.Text(text.getBytes(UTF_8)));
    }

    String awaitEnding() {
        Eventually.await("the socket has ended", () -> !endings.isEmpty());
        return endings.getFirst();
    }

    @Override
    public void connect(Link given) {
        if (!link.complete(given)) {
            throw new IllegalStateException("Connected already.");
        }
    }

    @Override
    public Frame poll() {
        return queued.poll();
    }

    @Override
    public void receive(Frame.Data message) {
        received.add(message);
        room.join();
    }

    @Override
    public void ended(int code, String reason, boolean wasClean, Throwable error) {
        endings.add(code + (wasClean ? " clean" : " unclean") + (error == null ? "" : " error"));
    }
}
