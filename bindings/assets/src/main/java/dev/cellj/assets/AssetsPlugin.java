package dev.cellj.assets;

import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Supplies the manifest key {@code assets}. */
public final class AssetsPlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "assets";
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(new Extension<>(BindingProvider.class, "assets", _ -> AssetsPlugin::bind));
    }

    private static Map<String, Binding> bind(Declaration declaration, DeployedWorker worker) {
        AssetsConfig config = AssetsConfig.read(declaration, worker.hasMain());
        Site site = new Site(config, AssetFolder.read(config.directory(), worker.files()));
        worker.intercept(site::beforeWorker);
        return config.binding()
                .map(name -> Map.of(name, Binding.of(Fetcher.class, caller -> fetcher(site, caller))))
                .orElse(Map.of());
    }

    private static Fetcher fetcher(Site site, Caller caller) {
        return new Fetcher() {
            @Override
            public <X extends Exception> Response fetch(Request request) {
                Response response = caller.outbound("Fetching an asset", () -> site.answer(request));
                BodySource content = response.body().take();
                return content instanceof BodySource.Stream(InputStream stream, long length)
                        ? response.withBody(caller.arriving(stream, length))
                        : response;
            }
        };
    }
}
