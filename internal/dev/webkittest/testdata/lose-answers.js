// Runs before the page's engine. Each time that a game is saved, the connection closes and reports a failure.
{
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, ...key) {
    const { transaction } = this;
    if (self.setup.version && value.key?.startsWith("item/")) {
      transaction.oncomplete = () => {
        transaction.db.close();
        transaction.onabort();
      };
    }
    return put.call(this, value, ...key);
  };
}
