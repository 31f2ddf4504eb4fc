package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
)

// metrics are labelled only by the patterns of routes, so they name no game or visitor.
// The methods of a nil one do nothing.
type metrics struct {
	http.Handler
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	sockets  prometheus.Gauge
}

func newMetrics(referee *play.Referee, store play.Store) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "sower_live_games", Help: "Games between friends that are being followed or changed."}, func() float64 {
		return float64(referee.Rooms())
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "sower_running_clocks", Help: "Games whose clock is running."}, func() float64 {
		clocks, _ := store.RunningClocks(context.Background(), model.OnHost) // /healthz reports a fault
		return float64(clocks)
	})
	return &metrics{
		Handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewCounterVec(prometheus.CounterOpts{Name: "sower_requests_total", Help: "Answers of the API."}, []string{"route", "status"}),
		seconds:  add.NewHistogramVec(prometheus.HistogramOpts{Name: "sower_request_seconds", Help: "Time until an answer begins."}, []string{"route"}),
		sockets:  add.NewGauge(prometheus.GaugeOpts{Name: "sower_sockets", Help: "Open WebSockets."}),
	}
}

func (m *metrics) observe(route string, status int, took time.Duration) {
	if m != nil {
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		m.seconds.WithLabelValues(route).Observe(took.Seconds())
	}
}

func (m *metrics) countSocket() (closed func()) {
	if m == nil {
		return func() {}
	}
	m.sockets.Inc()
	return m.sockets.Dec
}
