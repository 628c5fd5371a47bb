package dev.cellj.cli.deploy;

/** Something that deploys Workers as their files change. Once it is closed, it deploys no more. */
@FunctionalInterface
public interface Watch extends AutoCloseable {
    Watch NONE = () -> {};

    @Override
    void close();
}
