package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	// postgresConnections is each process's pool. Its bus takes one more.
	postgresConnections = 16
	connectTimeout      = 5 * time.Second
)

// Postgres is a database on a PostgreSQL server, which the processes of one site share.
type Postgres struct {
	Store
	config     *pgx.ConnConfig
	translated sync.Map // by this package's SQL
}

func parseDatabaseURL(url string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil || !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, i18n.NewError("bad-database", nil) // pgx's own message may quote the password
	}
	return config, nil
}

// CheckDatabaseURL refuses a text that [OpenPostgres] cannot read.
func CheckDatabaseURL(url string) error {
	_, err := parseDatabaseURL(url)
	return err
}

// OpenPostgres connects to the database of a postgres:// URL, and creates or migrates its tables.
func OpenPostgres(ctx context.Context, url string) (*Postgres, error) {
	config, err := parseDatabaseURL(url)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	for name, value := range map[string]string{
		"application_name": "sower",
		// A process that freezes or loses its network must not keep a game locked.
		"idle_in_transaction_session_timeout": "10s",
	} {
		if config.RuntimeParams[name] == "" {
			config.RuntimeParams[name] = value
		}
	}
	p := &Postgres{config: config}
	p.engine, p.readers = p, stdlib.OpenDB(*config)
	p.readers.SetMaxOpenConns(postgresConnections)
	p.readers.SetMaxIdleConns(postgresConnections)
	if err := p.migrate(ctx); err != nil {
		_ = p.Close() // the first fault is the one to report
		return nil, err
	}
	return p, nil
}

// Location returns the server and the database, without the user or the password.
func (p *Postgres) Location() string {
	return printable(net.JoinHostPort(p.config.Host, strconv.Itoa(int(p.config.Port))) + "/" + p.config.Database)
}

// Close releases the connections.
func (p *Postgres) Close() error { return p.explain(p.readers.Close()) }

// Ping reports whether the server answers, and still has tables that this version knows.
func (p *Postgres) Ping(ctx context.Context) error {
	_, err := p.version(ctx, p.readers)
	return p.explain(err)
}

var (
	// The hints that keep SQLite to one plan, which PostgreSQL's planner does without.
	planHints   = regexp.MustCompile(` INDEXED BY \w+| NOT INDEXED| CROSS`)
	parameter   = regexp.MustCompile(`\?\d*`)
	sqliteWords = strings.NewReplacer("instr(", "strpos(", "json_each(", "json_array_elements_text(")
)

func (p *Postgres) translate(query string) string {
	if known, ok := p.translated.Load(query); ok {
		return known.(string)
	}
	highest := 0 // as in SQLite, a bare "?" comes after the highest number so far
	translation := parameter.ReplaceAllStringFunc(sqliteWords.Replace(planHints.ReplaceAllString(query, "")), func(mark string) string {
		number, err := strconv.Atoi(mark[1:])
		if err != nil {
			number = highest + 1
		}
		highest = max(highest, number)
		return "$" + strconv.Itoa(number)
	})
	if !strings.Contains(query, listed) { // the SQL of a search can take any number of forms
		p.translated.Store(query, translation)
	}
	return translation
}

// bind stores true and false as 1 and 0, as SQLite does.
func (*Postgres) bind(args []any) []any {
	bound := make([]any, len(args))
	for i, arg := range args {
		if pointer, ok := arg.(*bool); ok {
			arg = *pointer
		}
		if flag, ok := arg.(bool); ok {
			if arg = 0; flag {
				arg = 1
			}
		}
		bound[i] = arg
	}
	return bound
}

// The SQLSTATE codes that are told apart.
const (
	deadlockDetected = "40P01"
	notInRepertoire  = "22021" // text with a NUL, or that is not UTF-8
	badUnicodeEscape = "22P05"
)

func sqlState(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// write relies on row locks and revisions, so PostgreSQL's default isolation is enough.
func (p *Postgres) write(ctx context.Context, c change) (err error) {
	const mostAttempts = 5
	if err := ctx.Err(); err != nil {
		return err
	}
	for range mostAttempts {
		if err = p.transact(context.WithoutCancel(ctx), c); sqlState(err) != deadlockDetected {
			break
		}
	}
	return p.explain(err)
}

func (p *Postgres) transact(ctx context.Context, c change) error {
	begun, err := p.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }() // does nothing after a commit
	if err := c(&transaction{Tx: begun, ctx: ctx, engine: p}); err != nil {
		return err
	}
	return begun.Commit()
}

func (p *Postgres) explain(err error) error {
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); needsNoExplaining(err) && (!connecting || errors.Is(err, context.Canceled)) {
		return err
	}
	values := i18n.Values{"path": p.Location(), "cause": printable(err.Error())}
	switch state := sqlState(err); {
	case state == notInRepertoire, state == badUnicodeEscape:
		return i18n.NewError("bad-text", nil)
	// The classes of connections, of resources and of an operator's intervention.
	case state == "", strings.HasPrefix(state, "08"), strings.HasPrefix(state, "53"), strings.HasPrefix(state, "57"):
		return i18n.NewError("library-unreachable", values)
	}
	return i18n.NewError("library-refused", values)
}
